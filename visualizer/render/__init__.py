"""Paints scenes and draws charts, for the screen and for export alike. No widgets."""
