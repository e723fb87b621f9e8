package terminal

import (
	"os"
	"sync"

	"github.com/chzyer/readline"
)

// mode is what the editor changes in a terminal, and what zrepl must put back however it ends.
type mode struct {
	mutex  sync.Mutex
	cooked *readline.State // the terminal's own settings, while it is in raw mode
	final  bool            // the process is about to exit
}

func (m *mode) enterRaw(terminal *os.File) (err error) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if m.cooked == nil && !m.final {
		m.cooked, err = readline.MakeRaw(int(terminal.Fd()))
		_, _ = os.Stdout.WriteString(pasteOn)
	}
	return err
}

func (m *mode) leaveRaw(terminal *os.File) error {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	cooked := m.cooked
	if cooked == nil {
		return nil
	}
	m.cooked = nil
	_, _ = os.Stdout.WriteString(pasteOff)
	return readline.Restore(int(terminal.Fd()), cooked)
}

// Restore gives the terminal its own settings back for good. Any goroutine may call it, before it exits the process.
func (in *Input) Restore() {
	in.mode.mutex.Lock()
	in.mode.final = true
	in.mode.mutex.Unlock()
	_ = in.mode.leaveRaw(in.file) // It fails only if the terminal is gone.
}
