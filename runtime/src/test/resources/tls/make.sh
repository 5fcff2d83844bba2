#!/usr/bin/env bash
# Makes the keys and certificates in this folder. They are for tests only, and guard nothing.
set -euo pipefail
cd "$(dirname "$0")"
openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 36500 -subj /CN=test-ca -keyout ca.key -out ca.crt
openssl genrsa -traditional -out rsa-pkcs1.key 2048
openssl genpkey -algorithm RSA -out rsa-pkcs8.key
openssl ecparam -genkey -name prime256v1 -out ec-sec1.key
openssl genpkey -algorithm EC -pkeyopt ec_paramgen_curve:P-384 -out ec-pkcs8.key
openssl genpkey -algorithm Ed25519 -out ed25519.key
# Each user is named after its key.
for name in rsa-pkcs1 rsa-pkcs8 ec-sec1 ec-pkcs8 ed25519; do
  openssl req -new -key $name.key -subj "/CN=$name/O=system:masters" |
    openssl x509 -req -CA ca.crt -CAkey ca.key -days 36500 -extfile <(echo extendedKeyUsage=clientAuth) -out $name.crt
done
# The same user, from an authority that the server does not know.
openssl req -x509 -key ec-pkcs8.key -days 36500 -subj /CN=ec-pkcs8 -out untrusted.crt
rm ca.key
