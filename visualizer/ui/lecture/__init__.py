"""A lecture in the window: its list of documents, its programs and its export."""
