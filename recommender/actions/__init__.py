"""One module for each use case. `CareerKG`, the command line and the web app all call these."""
