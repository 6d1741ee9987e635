package cell

import "slices"

// settings lists the functions of the standard library that change something for the rest of a
// process, where package kept cannot see it.
var settings = []string{
	"log.SetFlags", "log.SetOutput", "log.SetPrefix", "log/slog.SetDefault", "log/slog.SetLogLoggerLevel",
	"net/http.Handle", "net/http.HandleFunc", "os/signal.Ignore", "os/signal.Notify",
	"encoding/gob.Register", "encoding/gob.RegisterName", "image.RegisterFormat", "runtime.GOMAXPROCS",
	"runtime/debug.SetGCPercent", "runtime/debug.SetMaxStack", "runtime/debug.SetMemoryLimit",
}

// These list the functions whose traces package kept can find when a program ends.
var (
	timers      = []string{"time.AfterFunc", "time.NewTimer", "time.NewTicker"}
	environment = []string{"os.Setenv", "os.Unsetenv", "os.Clearenv", "os.Chdir"}
)

// addProcess adds what the cell may do that ends with its process. It is said only in a
// notebook that has statements with no "%%": in one for GoNB, no cell is meant to outlast it.
func (s *scope) addProcess(v *Values) {
	c := s.cell
	if !s.statements || c.main != nil && !c.main.bare {
		return
	}
	once := slices.DeleteFunc(slices.Clone(c.decls), func(d *decl) bool {
		return !d.effects || len(s.touches(d)) == 0 && s.setsUpProcess(d)
	})
	early := s.reach(once...) // which run before package kept can watch
	reached := append(s.reach(append(once, c.mainDecl())...), c.mainDecl())
	v.watches = v.saves() // which has that package linked anyway
	for _, d := range reached {
		v.watches = v.watches || d.spawns
		imports := s.importsOf(d)
		for _, u := range d.uses {
			i := slices.IndexFunc(imports, func(imp Import) bool { return imp.Name == u.name })
			if i < 0 || s.meant(d, u) != nil {
				continue
			}
			member := imports[i].Path + "." + u.selector
			switch written := u.name + "." + u.selector; {
			case slices.Contains(environment, member) && !slices.Contains(early, d):
				v.watches = true
			case slices.Contains(timers, member) && u.called:
				v.watches = true
				v.wrap(d, u.offset, u.end, keptName+".Timer(")
			case slices.Contains(v.Settings, written):
			case u.assigned || slices.Contains(settings, member) || slices.Contains(environment, member):
				v.Settings = append(v.Settings, written)
			}
		}
	}
}
