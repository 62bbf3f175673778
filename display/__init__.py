"""What people see: the view of each role, the feed and the pages."""
