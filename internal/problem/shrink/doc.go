// Package shrink lists the boards that are one step simpler than a given one, the
// simplest first. A check or a judge follows such steps from a board on which a
// student's code fails, to one that is small enough to work through by hand.
package shrink
