package judge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"
	"time"

	"gridbook/kernel_ext/exercise/contest"
)

// A package's validator of outputs says which an output is by these exit statuses.
const (
	statusRight = 42
	statusWrong = 43
)

const validatorTime = time.Minute

// validate returns what the package's own validator finds wrong with an output, or nil.
func (j *Judge) validate(ctx context.Context, r Result) error {
	wrong, err := j.runValidator(ctx, r)
	switch {
	case err != nil:
		return contest.RuleError{Err: fmt.Errorf("%s: %w", j.suite.Validator, err)}
	case wrong != "":
		return errors.New(wrong)
	}
	return nil
}

func (j *Judge) runValidator(ctx context.Context, r Result) (wrong string, err error) {
	if j.validator == nil {
		if j.validator, err = j.buildValidator(ctx); err != nil {
			return "", err
		}
	}
	dir, err := j.guard.TempDir()
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(dir)
	input, answer := filepath.Join(dir, "input"), filepath.Join(dir, "answer")
	err = errors.Join(os.WriteFile(input, []byte(r.Input), 0o600), os.WriteFile(answer, []byte(r.Expected), 0o600))
	if err != nil {
		return "", err
	}
	cmd := exec.Command(j.validator.command[0], j.validator.command[1:]...)
	cmd.Args = append(append(cmd.Args, input, answer, dir+string(filepath.Separator)), j.suite.ValidatorFlags...)
	cmd.Dir, cmd.Stdin = dir, strings.NewReader(r.Output)
	ctx, cancel := context.WithTimeout(ctx, validatorTime)
	defer cancel()
	err = j.guard.Run(ctx, cmd)
	switch status := cmd.ProcessState.ExitCode(); {
	case status == statusRight:
		return "", nil
	case status == statusWrong:
		message, _ := outputFile(filepath.Join(dir, "judgemessage.txt"), leastRoom)
		first, _, _ := strings.Cut(strings.TrimSpace(message), "\n")
		return cmp.Or(printable(first), "the package's validator refuses it"), nil
	case err == nil:
		return "", fmt.Errorf("it ended with status 0, expected %d or %d", statusRight, statusWrong)
	}
	return "", err
}

// buildValidator builds the one source in the validator's folder, with the headers beside it.
func (j *Judge) buildValidator(ctx context.Context) (*Program, error) {
	var sources []string
	err := fs.WalkDir(os.DirFS(j.suite.Validator), ".", func(name string, _ fs.DirEntry, err error) error {
		if _, isSource := languages[strings.ToLower(path.Ext(name))]; isSource {
			sources = append(sources, filepath.Join(j.suite.Validator, filepath.FromSlash(name)))
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	if len(sources) != 1 {
		return nil, fmt.Errorf("found %d source files, expected one", len(sources))
	}
	dir, err := j.guard.TempDir()
	if err == nil {
		err = os.CopyFS(dir, os.DirFS(filepath.Dir(sources[0])))
	}
	if err != nil {
		return nil, err
	}
	return j.buildIn(ctx, sources[0], dir)
}
