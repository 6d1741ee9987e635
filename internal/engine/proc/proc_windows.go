package proc

import (
	"fmt"
	"os/exec"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

// A group is a job object. Windows kills its processes when its handle is
// closed, and so when this process ends.
type group struct{ job windows.Handle }

var ntResumeProcess = windows.NewLazySystemDLL("ntdll.dll").NewProc("NtResumeProcess")

func startGroup(cmd *exec.Cmd) (*group, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, err
	}
	g := &group{job}
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	_, err = windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	if err == nil {
		// Suspended, it can start no child before it is in the job.
		if cmd.SysProcAttr == nil {
			cmd.SysProcAttr = &syscall.SysProcAttr{}
		}
		cmd.SysProcAttr.CreationFlags |= windows.CREATE_SUSPENDED | windows.CREATE_NEW_PROCESS_GROUP
		err = cmd.Start()
	}
	if err != nil {
		g.release()
		return nil, err
	}
	if err := g.adopt(cmd.Process.Pid); err != nil {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
		g.release()
		return nil, err
	}
	return g, nil
}

// adopt puts a suspended process in the job, and lets it run.
func (g *group) adopt(pid int) error {
	const access = windows.PROCESS_SET_QUOTA | windows.PROCESS_TERMINATE | windows.PROCESS_SUSPEND_RESUME
	process, err := windows.OpenProcess(access, false, uint32(pid))
	if err != nil {
		return err
	}
	defer func() { _ = windows.CloseHandle(process) }()
	if err := windows.AssignProcessToJobObject(g.job, process); err != nil {
		return err
	}
	if status, _, _ := ntResumeProcess.Call(uintptr(process)); status != 0 {
		return fmt.Errorf("starting the program: %w", windows.NTStatus(status))
	}
	return nil
}

// interrupt kills: a kernel has no console through which to send Ctrl-C.
func lowerPriority(pid int) {
	if process, err := windows.OpenProcess(windows.PROCESS_SET_INFORMATION, false, uint32(pid)); err == nil {
		_ = windows.SetPriorityClass(process, windows.BELOW_NORMAL_PRIORITY_CLASS)
		_ = windows.CloseHandle(process)
	}
}

func (g *group) interrupt() { g.kill() }
func (g *group) kill()      { _ = windows.TerminateJobObject(g.job, 1) }
func (g *group) release()   { _ = windows.CloseHandle(g.job) }

// Windows needs no janitor for processes, and sweep removes the folders.
type janitor struct{}

func (*janitor) start(_, _ string)     {}
func (*janitor) watch(map[*group]bool) {}
func (*janitor) stop()                 {}

// RunServer runs a server on this process's console, where Ctrl-C reaches both. It
// is killed only if it does not stop in time.
func RunServer(cmd *exec.Cmd, _ string) error {
	cmd.Cancel = func() error { return nil }
	return cmd.Run()
}
