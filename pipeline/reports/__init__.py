"""What a run tells its reader beyond the scores: errors, reasons, times and the change since the last run."""
