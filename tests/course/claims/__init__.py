"""Each number and verdict in the course's words, worked out afresh: a file a lesson."""
