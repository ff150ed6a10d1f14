//! What is hidden in a command, and what stays.

use deputy_patterns::credentials::{mask_urls, mask_words};

/// Words are separated by a tab.
fn masked(line: &str) -> String {
    mask_words(&line.split('\t').collect::<Vec<_>>(), "<>").join("\t")
}

#[test]
fn a_credential_is_hidden_and_the_rest_stays() {
    for (line, expected) in [
        ("--requirepass\ta b c\t--port\t6379", "--requirepass\t<>\t--port\t6379"),
        ("--api-token=a b\t-Ddb.password=123456", "--api-token=<>\t-Ddb.password=<>"),
        ("--dbPassword2=x\tSECRET_KEY_BASE=y", "--dbPassword2=<>\tSECRET_KEY_BASE=<>"),
        ("--url=postgres://app:p/a@ss@db/shop", "--url=postgres://app:<>@db/shop"),
        ("app:pw@tcp(db:3306)/shop", "app:<>@tcp(db:3306)/shop"),
        (
            "https://abc@git.example/a\thttps://b.example/c?sig=d&e=f",
            "https://<>@git.example/a\thttps://b.example/c?<>",
        ),
        ("--dsn=host=db password=pw dbname=a", "--dsn=host=db password=<> dbname=a"),
        ("Server=db;Pwd=pw;Db=a", "Server=db;Pwd=<>;Db=a"),
        ("--config={\"token\":\"a b\",\"n\":1}", "--config={\"token\":\"<>\",\"n\":1}"),
        ("-H\tX-Api-Key:abc\t-H\tAuthorization: Basic abc", "-H\tX-Api-Key:<>\t-H\tAuthorization: <>"),
        ("sh\t-c\tcurl -H 'Authorization: Bearer abc' a/ready", "sh\t-c\tcurl -H 'Authorization: <>' a/ready"),
        ("sh\t-c\tPGPASSWORD=pw psql -h db", "sh\t-c\tPGPASSWORD=<> psql -h db"),
        ("sh\t-c\texport TOKEN='a b'; run --password \"c d\" e", "sh\t-c\texport TOKEN='<>'; run --password \"<>\" e"),
        ("sh\t-c\tmysqladmin ping -uroot -ppw && date", "sh\t-c\tmysqladmin ping -uroot -p<> && date"),
        ("redis-cli\t-a\tpw\t-p\t6379", "redis-cli\t-a\t<>\t-p\t6379"),
        ("-u\tadmin\t-p\tpw", "-u\tadmin\t-p\t<>"),
        ("curl\t-u\tadmin:pw\ta", "curl\t-u\t<>\ta"),
        ("-c\techo pw | docker login --password-stdin", "-c\techo <> | docker login --password-stdin"),
        (
            "-c\tCREATE USER a IDENTIFIED BY 'pw'; ALTER USER b PASSWORD 'pw'",
            "-c\tCREATE USER a IDENTIFIED BY '<>'; ALTER USER b PASSWORD '<>'",
        ),
        ("https://hooks.example/T1/aB3dE6gH9jK2mN5pQ8sT1vW4", "https://hooks.example/T1/<>"),
        ("login\thf_abcdefghijKlmnopqrstuvw", "login\t<>"),
    ] {
        assert_eq!(masked(line), expected);
    }
}

#[test]
fn ordinary_words_stay() {
    for line in [
        "--max-num-batched-tokens\t8192\t--tokenizer=org/model\t--token-ttl=5m",
        "--password-file=a\t--tls-key=/etc/tls/tls.key\t--secret-name\tdb\t--auth=true",
        "--password=$(PASSWORD)\t--token\t--verbose\t--api-key={{inputs.parameters.key}}",
        "sh\t-c\tmkdir -p data && PGPASSWORD=$PW psql postgres://app:${PW}@db/a",
        "registry.example.com/vault-token:1\tapp:v1@sha256:abc\thttps://a.example:8443/b@v1\tgit@git.example:a/b",
        "--revision=0123456789abcdef0123456789abcdef01234567\torg.example.SomeLongClassNameVersion2",
        "--user\t1000:1000\t-p\t8080\t--valkey=cache\t--sort-key=name",
    ] {
        assert_eq!(masked(line), line);
    }
}

#[test]
fn only_a_url_s_credentials_are_hidden_in_an_image() {
    assert_eq!(
        mask_urls("https://bot:pw@registry.example.com/token:1"),
        "https://bot:(hidden)@registry.example.com/token:1"
    );
    assert_eq!(mask_urls("secret:1@sha256:abc"), "secret:1@sha256:abc");
}
