package playground_test

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"
)

// firefoxPreferences make the test's server the proxy for all else, so that Firefox reaches no other host.
const firefoxPreferences = `
user_pref("network.proxy.type", 1);
user_pref("network.proxy.http", "127.0.0.1");
user_pref("network.proxy.ssl", "127.0.0.1");
user_pref("network.proxy.http_port", %[1]s);
user_pref("network.proxy.ssl_port", %[1]s);
user_pref("network.proxy.failover_direct", false);
user_pref("network.proxy.allow_bypass", false);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
user_pref("network.dns.disabled", true);
user_pref("network.trr.mode", 5);
user_pref("focusmanager.testmode", true);
`

// Firefox does not speak Chromium's protocol, so a script in the page takes the main path and posts how it went.
func TestSiteWorksInFirefox(t *testing.T) {
	served, _ := url.Parse(serveSite(t, map[string][]string{"/driven/": {"</body>", `<script type="module" src="/firefox.js"></script></body>`}}).URL)
	firefox, err := exec.LookPath("firefox-esr")
	if err != nil {
		t.Skip("firefox-esr is not on PATH")
	}
	result, routes := make(chan []byte, 1), http.NewServeMux()
	routes.Handle("/driven/", httputil.NewSingleHostReverseProxy(served))
	routes.Handle("/firefox.js", http.FileServer(http.Dir("testdata")))
	routes.HandleFunc("POST /result", func(_ http.ResponseWriter, r *http.Request) {
		text, _ := io.ReadAll(r.Body) // What is cut short is not "done".
		result <- text
	})
	server := httptest.NewServer(routes)
	defer server.Close()

	profile := t.TempDir()
	address, _ := url.Parse(server.URL)
	if err := os.WriteFile(filepath.Join(profile, "user.js"), fmt.Appendf(nil, firefoxPreferences, address.Port()), 0o600); err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute)
	browser := exec.CommandContext(ctx, firefox, "--headless", "--no-remote", "--profile", profile, server.URL+"/driven/")
	browser.Env, browser.WaitDelay = append(browser.Environ(), "HOME="+profile), 10*time.Second
	browser.Cancel = func() error { return browser.Process.Signal(os.Interrupt) }
	if err := browser.Start(); err != nil {
		t.Error(err)
		cancel()
	}
	select {
	case text := <-result:
		if string(text) != "done" {
			t.Errorf("%s", text)
		}
	case <-ctx.Done():
		t.Error("the page posted no result")
	}
	cancel()
	_ = browser.Wait() // It was told to stop.
}
