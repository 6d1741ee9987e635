package values

import (
	"fmt"
	"hash/fnv"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unsafe"
)

// A typeSet finds, in this program, the types that another has described.
type typeSet struct {
	home   string                    // the path of package main, which "go test" changes
	byText map[string][]reflect.Type // by what String returns, which is not unique
	shapes map[reflect.Type]uint64
}

func (s *typeSet) add(t reflect.Type) {
	if slices.Contains(s.byText[t.String()], t) {
		return
	}
	s.byText[t.String()] = append(s.byText[t.String()], t)
	for _, part := range partsOf(t) {
		s.add(part)
	}
}

// partsOf returns the types that t is made of.
func partsOf(t reflect.Type) (parts []reflect.Type) {
	switch t.Kind() {
	case reflect.Map:
		return []reflect.Type{t.Key(), t.Elem()}
	case reflect.Array, reflect.Chan, reflect.Pointer, reflect.Slice:
		return []reflect.Type{t.Elem()}
	case reflect.Struct:
		for i := range t.NumField() {
			parts = append(parts, t.Field(i).Type)
		}
	case reflect.Func:
		for i := range t.NumIn() {
			parts = append(parts, t.In(i))
		}
		for i := range t.NumOut() {
			parts = append(parts, t.Out(i))
		}
	}
	return parts
}

// find returns the type that has this text and shape.
func (s *typeSet) find(text string, shape uint64) (reflect.Type, error) {
	own := s.atHome(text)
	candidates := s.byText[own]
	if len(candidates) == 0 {
		candidates = linkedTypes(own)
	}
	for _, t := range candidates {
		if s.shape(t) == shape {
			s.add(t)
			return t, nil
		}
	}
	if len(candidates) == 0 {
		return nil, fmt.Errorf("it holds a %s, a type that this cell cannot name", plainName(text))
	}
	return nil, fmt.Errorf("the type %s has changed", plainName(text))
}

// atHome returns a type's text as this program has it: in type arguments, a package goes by its path.
func (s *typeSet) atHome(text string) (own string) {
	depth := 0 // within type arguments
	for i := 0; i < len(text); i++ {
		begins := i == 0 || strings.ContainsAny(text[i-1:i], "[]*(, ")
		switch {
		case text[i] == '[' && (depth > 0 || !begins && !isMap(text[:i])):
			depth++
		case text[i] == ']' && depth > 0:
			depth--
		case depth > 0 && begins && s.home != "" && strings.HasPrefix(text[i:], "main."):
			own, i = own+s.home, i+len("main")
		}
		own += text[i : i+1]
	}
	return own
}

// isMap reports whether some of a type's text ends in the keyword, and not in a name such as main.Treemap.
func isMap(text string) bool { return text[strings.LastIndexAny(text, "[]*(, ")+1:] == "map" }

func plainName(text string) string { return strings.ReplaceAll(text, "main.", "") }

// typesByString returns the program's unnamed types with this text. It is the only way to
// a type that is private to its package, such as what errors.New returns. The Go project
// has promised to keep it: see go.dev/issue/67401.
//
//go:linkname typesByString reflect.typesByString
func typesByString(text string) []unsafe.Pointer

// linkedTypes returns all the program's types with this text.
func linkedTypes(text string) (types []reflect.Type) {
	typeAt := func(descriptor unsafe.Pointer) reflect.Type {
		var value any
		(*words)(unsafe.Pointer(&value)).kind = descriptor
		return reflect.TypeOf(value)
	}
	for _, descriptor := range typesByString(text) {
		types = append(types, typeAt(descriptor))
	}
	// A named type is not listed, but the pointer to it is.
	for _, descriptor := range typesByString("*" + text) {
		types = append(types, typeAt(descriptor).Elem())
	}
	return types
}

// shape returns a hash of the names and the layout of t and of all its parts. Memory that
// was written as one type can be read as another of the same shape.
func (s *typeSet) shape(t reflect.Type) uint64 {
	if shape, ok := s.shapes[t]; ok {
		return shape
	}
	h := fnv.New64a()
	seen := map[reflect.Type]bool{t: true}
	for queue := []reflect.Type{t}; len(queue) > 0; queue = queue[1:] {
		next := queue[0]
		fmt.Fprintln(h, s.spell(next), next.Kind(), next.Size())
		for i, part := range partsOf(next) {
			if next.Kind() == reflect.Struct {
				fmt.Fprint(h, next.Field(i).Name, " ")
			}
			fmt.Fprintln(h, s.spell(part))
			if !seen[part] {
				seen[part], queue = true, append(queue, part)
			}
		}
		if next.Kind() == reflect.Interface {
			fmt.Fprintln(h, next.NumMethod() == 0) // one with none has another layout
		}
	}
	s.shapes[t] = h.Sum64()
	return h.Sum64()
}

// spell returns a type as a [Group] has it.
func (s *typeSet) spell(t reflect.Type) string {
	if t.Name() != "" {
		return s.qualified(t.PkgPath(), t.Name())
	}
	switch t.Kind() {
	case reflect.Pointer:
		return "*" + s.spell(t.Elem())
	case reflect.Slice:
		return "[]" + s.spell(t.Elem())
	case reflect.Array:
		return fmt.Sprintf("[%d]%s", t.Len(), s.spell(t.Elem()))
	case reflect.Map:
		return fmt.Sprintf("map[%s]%s", s.spell(t.Key()), s.spell(t.Elem()))
	case reflect.Chan:
		if t.Elem().Kind() == reflect.Chan { // so that an arrow stays with its own chan
			return fmt.Sprintf("%s (%s)", t.ChanDir(), s.spell(t.Elem()))
		}
		return fmt.Sprintf("%s %s", t.ChanDir(), s.spell(t.Elem()))
	case reflect.Func:
		return s.spellFunc(t)
	case reflect.Struct:
		return s.spellStruct(t)
	}
	if t.NumMethod() == 0 {
		return "any"
	}
	// Listing an interface's methods through reflect would have the linker keep every method there is.
	return t.String()
}

func (s *typeSet) qualified(path, name string) string {
	if path != "" {
		name = path + "." + name
	}
	if s.home == "" {
		return name
	}
	return strings.ReplaceAll(name, s.home+".", "main.")
}

func (s *typeSet) spellFunc(t reflect.Type) string {
	var parts []string
	for _, part := range partsOf(t) {
		parts = append(parts, s.spell(part))
	}
	in, out := parts[:t.NumIn()], parts[t.NumIn():]
	if t.IsVariadic() {
		in[len(in)-1] = "... " + strings.TrimPrefix(in[len(in)-1], "[]")
	}
	results := strings.Join(out, ", ")
	if len(out) > 1 {
		results = "(" + results + ")"
	}
	return strings.TrimSpace("func(" + strings.Join(in, ", ") + ") " + results)
}

func (s *typeSet) spellStruct(t reflect.Type) string {
	var fields []string
	for i := range t.NumField() {
		field := t.Field(i)
		text := s.spell(field.Type)
		if !field.Anonymous {
			text = strings.TrimPrefix(s.qualified(field.PkgPath, field.Name), "main.") + " " + text
		}
		if field.Tag != "" {
			text += " " + strconv.Quote(string(field.Tag))
		}
		fields = append(fields, text)
	}
	return "struct{" + strings.Join(fields, "; ") + "}"
}
