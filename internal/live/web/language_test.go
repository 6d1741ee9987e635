package web_test

import (
	"path/filepath"
	"testing"

	"gridbook/internal/dev/testenv/browser"
)

// inRomanian reads the buttons of a lesson in another language, on a phone.
func inRomanian(t *testing.T, b *browser.Browser) {
	s := fresh(t, b, filepath.Join(exportLive(t, "--lang", "ro", primes()), "primes.html"))
	s.Resize(375, 700)
	s.sees("[name=handin]", "Predă")
	s.sees("[data-standing] [name=run]", "Rulează și verifică")
	s.sees("[data-standing] .gbl-status", "De făcut")
	s.Until(`() => document.querySelector("[name=handin]").offsetHeight >= 44`)
	s.try("hello", "film := steps.New()\nfilm.Add(nil, \"Unu.\")\nfilm.Add(nil, \"Doi.\")\nfilm.Show()")
	s.sees(in("hello", ".gbx-count"), "Pasul 1 din 2")
	s.sees(in("hello", "[name=next]"), "Înainte")
	s.Until(`() => document.querySelector(".gridbook-stills strong").textContent === "Pasul 1 din 2."`)
}
