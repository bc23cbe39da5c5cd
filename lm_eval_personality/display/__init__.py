"""How findings are shown: what a study declares, the plots that it can use, and the tables that studies share."""
