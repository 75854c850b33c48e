"""Card shapes, faces and backs."""
