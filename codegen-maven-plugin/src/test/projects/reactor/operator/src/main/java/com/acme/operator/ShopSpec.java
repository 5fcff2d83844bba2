package com.acme.operator;

import com.acme.api.Address;

public record ShopSpec(Address address, Token token, Handle handle) {}
