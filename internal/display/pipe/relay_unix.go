//go:build unix

package pipe

import (
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"sync"

	"github.com/janpfeifer/gonb/gonbui/protocol"

	"gridbook/internal/display/gonbmsg"
)

// A pipe has room for one gob encoder. gridbook's kernel therefore serves two pipes, one for
// gonbui and one for this package. GoNB serves only one, so there a program that holds both
// clients first starts a copy of itself as a relay, which serves the two and alone writes to
// GoNB. The relay is a process because it must outlive the program: gonbui does not wait for
// its displays to be taken. GoNB waits for the relay, which shares the program's standard error.

// relayVariable is set in the relay, to the folder for its pipes.
const relayVariable = "GRIDBOOK_RELAY"

// The descriptors that a relay inherits, after the standard three.
const (
	readyFD    = 3 + iota // it writes a byte here once its pipes are there
	lifelineFD            // this ends when the program does
)

// lifeline stays open for as long as the program runs.
var lifeline *os.File

func init() {
	if dir := os.Getenv(relayVariable); dir != "" {
		err := relay(dir)
		if err := errors.Join(err, os.RemoveAll(dir)); err != nil {
			fmt.Fprintln(os.Stderr, "display: passing displays on to GoNB:", err)
		}
		os.Exit(0)
	}
	if Available() && os.Getenv(Variable) == "" && holdsGonbui() {
		if err := startRelay(); err != nil {
			fmt.Fprintln(os.Stderr, "display: this cell cannot use both gonbui and gridbook's displays:", err)
			os.Exit(1)
		}
	}
}

// holdsGonbui reports whether the program may have gonbui in it. A build records modules and
// not packages, so this looks for gonbui's logger, which nothing of gridbook's imports.
// That of a test records none.
func holdsGonbui() bool {
	info, ok := debug.ReadBuildInfo()
	isLogger := func(m *debug.Module) bool { return m.Path == "k8s.io/klog/v2" }
	return !ok || len(info.Deps) == 0 || slices.ContainsFunc(info.Deps, isLogger)
}

// startRelay starts the relay, and points both clients at it.
func startRelay() error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	dir, err := os.MkdirTemp(os.Getenv(protocol.GONB_TMP_DIR_ENV), ".relay-")
	if err != nil {
		return err
	}
	ready, theirReady, err := os.Pipe()
	if err != nil {
		return err
	}
	defer ready.Close()
	var theirLifeline *os.File
	if theirLifeline, lifeline, err = os.Pipe(); err != nil {
		return err
	}
	// The relay finds GoNB's pipe under this package's name, where gonbui does not look.
	env := slices.DeleteFunc(os.Environ(), func(entry string) bool {
		return strings.HasPrefix(entry, protocol.GONB_PIPE_ENV)
	})
	env = append(env, relayVariable+"="+dir, Variable+"="+os.Getenv(protocol.GONB_PIPE_ENV),
		Variable+BackSuffix+"="+os.Getenv(protocol.GONB_PIPE_BACK_ENV))
	files := []*os.File{2: os.Stderr, readyFD: theirReady, lifelineFD: theirLifeline}
	_, err = os.StartProcess(self, os.Args, &os.ProcAttr{Env: env, Files: files})
	if err := errors.Join(err, theirReady.Close(), theirLifeline.Close()); err != nil {
		return err
	}
	if _, err := ready.Read(make([]byte, 1)); err != nil {
		return errors.Join(errors.New("the relay to GoNB did not start"), lifeline.Close())
	}
	for _, name := range []string{protocol.GONB_PIPE_ENV, Variable} {
		path := filepath.Join(dir, name)
		err = errors.Join(err, os.Setenv(name, path), os.Setenv(name+BackSuffix, path+BackSuffix))
	}
	return err
}

// lastSync numbers the sync with which the relay ends.
const lastSync = displaySync - 1

// relay passes messages between the two clients and GoNB, until GoNB has all that the program sent.
func relay(dir string) error {
	gonb, err := connect(Variable)
	if err != nil {
		return err
	}
	theirs, err := Listen(dir, protocol.GONB_PIPE_ENV)
	if err != nil {
		return err
	}
	ours, err := Listen(dir, Variable)
	if err != nil {
		return err
	}
	gonbmsg.RegisterJSON()
	var forwarding, replying sync.WaitGroup
	forwarding.Go(func() { forward(theirs, gonb, func() {}) })
	forwarding.Go(func() { forward(ours, gonb, theirs.Drain) })
	replying.Go(func() { passReplies(gonb, gob.NewEncoder(theirs), gob.NewEncoder(ours)) })

	if _, err := os.NewFile(readyFD, "ready").Write([]byte{1}); err != nil {
		return err
	}
	_, _ = io.Copy(io.Discard, os.NewFile(lifelineFD, "lifeline")) // however that ends, the program is gone
	theirs.Finish()
	ours.Finish()
	forwarding.Wait()
	if err := gonb.messages.Encode(syncRequest(lastSync)); err != nil {
		return err
	}
	replying.Wait()
	return nil
}

// forward sends a client's messages to GoNB, and calls first before each.
func forward(client io.Reader, gonb *connection, first func()) {
	for decoder := gob.NewDecoder(client); ; {
		var message protocol.DisplayData
		err := decoder.Decode(&message)
		if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			return
		}
		if first(); err == nil {
			err = gonb.messages.Encode(message)
		}
		if err != nil {
			fmt.Fprintln(os.Stderr, "display: a message was not passed on to GoNB:", err)
		}
	}
}

// passReplies gives each of GoNB's replies to the client that it is for, up to the last sync.
func passReplies(gonb *connection, theirs, ours *gob.Encoder) {
	for {
		var reply protocol.CommValue
		if gonb.replies.Decode(&reply) != nil {
			return
		}
		to := theirs
		if reply.Address == protocol.GonbuiSyncAckAddress {
			switch reply.Value {
			case lastSync:
				return
			case displaySync:
				to = ours
			}
		}
		_ = to.Encode(reply) // a program that has ended needs no more
	}
}
