package check

import (
	"slices"

	"zrepl/lang/parser/ast"
	"zrepl/lang/typed"
	"zrepl/lang/types"
)

// openVar is a stack of the type variables that some call in progress is still to solve, the latest on top.
// It is never changed in place, so that an attempt can be undone by keeping its top.
type openVar struct {
	v     *types.Var
	below *openVar
}

// instantiate makes a variable for each type parameter.
func (c *Checker) instantiate(params []*types.Symbol, in types.Substitution) ([]*types.Var, types.Substitution) {
	vars, in := c.Instantiate(params, in)
	for _, v := range vars {
		c.open = &openVar{v, c.open}
	}
	return vars, in
}

func (c *Checker) freshVar(name string) *types.Var {
	vars, _ := c.instantiate([]*types.Symbol{{Name: name, Kind: types.TypeParam, Flags: types.Synthetic}}, types.Substitution{})
	return vars[0]
}

// takeOpen removes the variables above a mark from the stack, and returns the unsolved ones, oldest first.
func (c *Checker) takeOpen(mark *openVar) (vars []*types.Var) {
	for ; c.open != mark && c.open != nil; c.open = c.open.below {
		if !c.open.v.IsSolved() {
			vars = append(vars, c.open.v)
		}
	}
	slices.Reverse(vars)
	return vars
}

// settle solves the variables above a mark, each as is best for a result of type t. Unless it is the last chance,
// one stays open if nothing has said what it is and t is invariant in it, as for `Set.empty`.
func (c *Checker) settle(mark *openVar, t types.Type, isLastChance bool) types.Type {
	own := c.takeOpen(mark)
	if own == nil {
		return t
	}
	var kept []*types.Var
	for progress := true; progress; {
		progress, kept = false, nil
		vars, variances := c.Occurrences(t)
		for i, v := range vars {
			switch {
			case v.IsSolved() || !slices.Contains(own, v):
			case variances[i] == 0 && !isLastChance && !c.hasLowerBound(v):
				kept = append(kept, v)
			default:
				c.Solve(v, variances[i])
				progress = true
			}
		}
	}
	for _, v := range own {
		if slices.Contains(kept, v) {
			c.open = &openVar{v, c.open}
		} else {
			c.Solve(v, 0)
		}
	}
	return c.Solved(t)
}

func (c *Checker) hasLowerBound(v *types.Var) bool {
	lower := c.LowerBound(v)
	return lower != nil && !c.Is(lower, c.Nothing)
}

func (c *Checker) hasBound(v *types.Var) bool {
	return c.LowerBound(v) != nil || c.UpperBound(v) != nil
}

// solveWithin solves the variables in t that pass a test, since what comes next depends on them.
func (c *Checker) solveWithin(t types.Type, isReady func(*types.Var) bool) {
	for progress := true; progress; {
		progress = false
		vars, _ := c.Occurrences(t)
		for _, v := range vars {
			if !v.IsSolved() && isReady(v) {
				c.Solve(v, 0)
				progress = true
			}
		}
	}
}

// decided returns t, solved if it is a variable that has any bound.
func (c *Checker) decided(t types.Type) types.Type {
	for {
		v, ok := c.Resolve(t).(*types.Var)
		switch {
		case !ok || !c.hasBound(v):
			return c.Resolve(t)
		case c.hasLowerBound(v):
			c.Solve(v, 1)
		default:
			c.Solve(v, 0)
		}
	}
}

// hint returns what an expected type tells the parts of an expression: of a variable, only its upper bound.
func (c *Checker) hint(expected types.Type) types.Type {
	switch t := c.Resolve(expected).(type) {
	case *types.Var:
		return c.UpperBound(t)
	case *types.Wildcard:
		return t.Upper
	default:
		return t
	}
}

// definitionCode checks the code of a definition, which may be asked for in the midst of any other, and solves every
// variable that it leaves open.
func (c *Checker) definitionCode(s *scope, check func() typed.Expr) (code typed.Expr) {
	current, searches, mark := c.current, c.searches, c.open
	c.current, c.searches = s, nil
	c.Irrevocably(func() {
		code = check()
		c.settle(mark, code.Type(), true)
	})
	c.current, c.searches = current, searches
	return code
}

func (c *Checker) definitionValue(node ast.Expr, s *scope, expected types.Type) typed.Expr {
	if c.unit.confinement != nil && !s.confined && !s.library {
		return c.confineDefinition(node, s, expected)
	}
	return c.definitionCode(s, func() typed.Expr { return c.expr(node, s, expected) })
}
