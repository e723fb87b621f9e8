// Package browser lets tests open pages in headless Chromium. Only tests import it.
package browser

import (
	"context"
	"os"
	"os/exec"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

// patience only keeps a broken page from stalling the tests.
const patience = 8 * time.Minute

// Tab is a browser's tab, in which any error fails the test.
type Tab struct {
	Context context.Context
	t       *testing.T
}

// Start opens a browser that closes with the test. If none is on PATH it skips the test, unless CI is set.
func Start(t *testing.T) *Tab {
	t.Helper()
	path, err := exec.LookPath("chromium")
	if err != nil && os.Getenv("CI") == "" {
		t.Skip("chromium is not on PATH")
	} else if err != nil {
		t.Fatal(err)
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0)) // Chromium refuses to run as root with its sandbox.
	limited, cancel := context.WithTimeout(context.Background(), patience)
	t.Cleanup(cancel)
	allocated, cancel := chromedp.NewExecAllocator(limited, options...)
	t.Cleanup(cancel)
	tab, cancel := chromedp.NewContext(allocated)
	t.Cleanup(cancel)
	return &Tab{tab, t}
}

// Sibling opens another tab of the same browser, which shares its storage.
func (tab *Tab) Sibling() *Tab {
	sibling, cancel := chromedp.NewContext(tab.Context)
	tab.t.Cleanup(cancel)
	return &Tab{sibling, tab.t}
}

// Do performs actions in order.
func (tab *Tab) Do(actions ...chromedp.Action[chromedp.Void]) {
	tab.t.Helper()
	if err := chromedp.Do(tab.Context, actions...); err != nil {
		tab.t.Fatal(err)
	}
}

// Evaluate returns the value of a JavaScript expression, as text.
func (tab *Tab) Evaluate(expression string) string {
	tab.t.Helper()
	text, err := chromedp.Run(tab.Context, chromedp.Evaluate[string]("String("+expression+")"))
	if err != nil {
		tab.t.Fatalf("%s: %v", expression, err)
	}
	return text
}

// Expect checks the value of a JavaScript expression.
func (tab *Tab) Expect(expression, want string) {
	tab.t.Helper()
	if got := tab.Evaluate(expression); got != want {
		tab.t.Errorf("%s is %q, want %q", expression, got, want)
	}
}
