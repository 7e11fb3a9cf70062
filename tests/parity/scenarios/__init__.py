"""Each public function of each module is a small program that returns what it saw."""
