package parsed

// A browser would take longer to download the trees than to parse the few that it needs.
const trees = ""
