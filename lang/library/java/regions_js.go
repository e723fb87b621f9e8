package java

// The regions would add some 400 KB to what a browser must fetch.
const hasRegions = false
