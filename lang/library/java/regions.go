//go:build !js

package java

import _ "time/tzdata" // for systems that have no zoneinfo files

const hasRegions = true
