"""Pages to go with a deck: rules, worksheets, legends and the calibration sheet."""
