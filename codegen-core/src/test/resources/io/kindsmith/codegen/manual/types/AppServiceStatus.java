package com.acme.types;

public record AppServiceStatus(int availableReplicas) {}
