"""A whole class: rosters, response sheets, gradebooks and the class report."""
