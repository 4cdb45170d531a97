"""The algorithm demos: a menu, and beside it the page of one demo or experiment."""
