package problem

import (
	"gridbook/internal/display/panel"
	"gridbook/internal/explorer"
	"gridbook/internal/problem/gridmodel"
	"gridbook/internal/problem/trominomodel"
)

// editors holds the models of those controls that are not a problem's whole explorer.
var editors = map[string]explorer.Model{
	panel.NumberGrid:    gridmodel.Model{Numbers: true},
	panel.CharacterGrid: gridmodel.Model{},
	panel.TrominoSquare: trominomodel.Model{Only: trominomodel.Squares},
	panel.TrominoShape:  trominomodel.Model{Only: trominomodel.Shapes},
}

// Model returns the model that an explorer or a control names.
func Model(name string) (explorer.Model, error) {
	if model, ok := editors[name]; ok {
		return model, nil
	}
	p, err := Find(name)
	return p.Explorer, err
}
