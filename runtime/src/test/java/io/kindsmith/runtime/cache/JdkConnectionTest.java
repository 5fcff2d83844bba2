package io.kindsmith.runtime.cache;

class JdkConnectionTest extends ConnectionContract {}
