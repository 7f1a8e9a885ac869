"""What is shown, as plain data that the screen and the exporters both draw. No Qt."""
