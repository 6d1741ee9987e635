// Package uitest has no code, only the tests of live pages as a student uses them:
// exported by the real binary, opened from a file in real browsers, with no network.
package uitest
