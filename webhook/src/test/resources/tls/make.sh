#!/usr/bin/env bash
# Makes the keys and certificates in this folder. They are for tests only, and guard nothing.
set -euo pipefail
cd "$(dirname "$0")"
openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 36500 -subj /CN=test-ca -keyout ca.key -out ca.crt
openssl genrsa -traditional -out rsa-pkcs1.key 2048
openssl genpkey -algorithm RSA -out rsa-pkcs8.key
openssl ecparam -genkey -noout -name prime256v1 -out ec-sec1.key
openssl genpkey -algorithm EC -pkeyopt ec_paramgen_curve:P-384 -out ec-pkcs8.key
# Each server is named after its key.
for name in rsa-pkcs1 rsa-pkcs8 ec-sec1 ec-pkcs8; do
  openssl req -new -key $name.key -subj "/CN=$name" |
    openssl x509 -req -CA ca.crt -CAkey ca.key -days 36500 -extfile <(echo subjectAltName=IP:127.0.0.1) -out $name.crt
done
rm ca.key
