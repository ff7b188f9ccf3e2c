"""Source code on screen: its colours, the view that shows it and the editor that changes it."""
