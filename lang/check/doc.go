// Package check gives every name its meaning and every expression its type, and reports what scalac would refuse.
// Its result is a tree of package typed, in which no choice is left.
//
// A user's code is checked at once. The library is checked one member at a time, when it is first reached.
// One algorithm serves Scala 2.13 and Scala 3: a call makes a variable for each type parameter, bounds them by the
// expected type and then by the arguments, and solves them once its implicit arguments are found.
//
// Nearly every function takes a syntax node, the scope that it is in and the type that is expected of it, which may
// be nil. Code with a mistake gets the type Invalid, which fits everything, so that the mistake is reported once.
//
// # Where to start
//
// Check, in unit.go, first declares every name of a unit and then defines each. To follow the call xs.map(f), read
// expr, application, selectMember, use, callMethod and apply, in that order.
package check
