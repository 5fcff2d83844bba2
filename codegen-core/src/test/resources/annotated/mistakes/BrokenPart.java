package com.acme.mistakes;

public class BrokenPart {
    public int size = ; // [SyntaxError] illegal start of expression
}
