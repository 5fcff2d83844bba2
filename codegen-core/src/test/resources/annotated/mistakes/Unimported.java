package com.acme.mistakes;

@GenClient
public class Unimported {} // [UnresolvedAnnotation] ...import io.kindsmith.runtime.GenClient
