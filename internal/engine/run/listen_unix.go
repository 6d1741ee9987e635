//go:build unix

package run

import "gridbook/internal/display/pipe"

type endpoint = pipe.Endpoint

var listen = pipe.Listen
