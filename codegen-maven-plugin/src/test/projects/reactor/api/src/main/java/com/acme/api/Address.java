package com.acme.api;

public class Address {
    public String postcode;
}
