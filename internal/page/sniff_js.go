package page

// sniff knows no type in the session of a live page, which embeds no files: net/http
// would add half a megabyte to every live site.
func sniff([]byte) string { return "application/octet-stream" }
