"""From entries to records: judged in batches, chosen by filters, and handed to a job."""
