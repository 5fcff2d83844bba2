package com.acme;

public class BakerySpec {
    public int ovens;
}
