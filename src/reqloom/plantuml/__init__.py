"""Writing, reading, checking and rendering PlantUML."""
