kind: Widget
scope
group: example.com
