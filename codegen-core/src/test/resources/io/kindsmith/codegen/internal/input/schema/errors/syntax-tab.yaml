spec:
	group: example.com
