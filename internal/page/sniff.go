//go:build !js

package page

import "net/http"

// sniff returns the MIME type of a file's content.
func sniff(data []byte) string { return http.DetectContentType(data) }
