"""Text, workbooks and documents to problems and back."""
