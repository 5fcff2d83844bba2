package com.acme.operator;

/** Cannot be copied field by field. */
public final class Token {
    private final char[] secret = {};

    private Token() {}
}
