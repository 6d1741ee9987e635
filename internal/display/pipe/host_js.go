package pipe

import "errors"

// Available reports false: a program for js has its page, and no host that shows displays.
func Available() bool { return false }

func toHost(Display) error { return errors.ErrUnsupported }
