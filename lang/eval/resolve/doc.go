// Package resolve turns syntax trees into ir: it gives every name its meaning, and spells out classes, patterns,
// comprehensions and argument lists.
//
// The user's code is resolved at once, so that its mistakes are reported before anything runs. The library is
// resolved one member at a time, on first use. A call whose receiver's class is not certain stays an ir.Send,
// which Link resolves, by the same rules, for each class that turns up.
//
// Nearly every function takes a syntax node, the scope that it is in and the type that is expected of it, and returns
// a typed: code with what is known of its type. Types only steer choices, and nil stands for one that is unknown.
//
// # Where to start
//
// Resolve, in program.go, first declares every name of a unit and then defines each. To follow the call xs.map(f),
// read expr, application, callMember, send, Link, use, callMethod and callMatch, in that order.
//
// # The files
//
//	names        symbol, table, scope, lookup, imports, top, stretch, library
//	definitions  program, declare, define, function, returns, signature, storage, filevals, app
//	classes      class, template, member, construct, synthetic
//	expressions  expr, control, literal, lambda, operator, assign, comprehension, pattern, extract
//	calls        call, select, use, send, preview, link, overload, arguments, bind, emit
//	implicits    implicit, instance, enrich, shelf, evidence, tag
//	types        types, written, typeof, infer, compare, coerce
//	ZIO's own    macro, layers, zip: what its macros and type-level code would do
//	mistakes     report, check, doubt, unknown, describe
//	for tools    unit, listing, catalogue
package resolve
