//! Which fields hold an address that an operator connects to.

use crate::field::Field;
use crate::walk::{Basis, Place};

/// These nearly always do.
const STRONG: &str =
    "url|urls|endpoint|endpoints|brokers|bootstrap servers|http proxy|https proxy|dsn|api server|apiserver";
/// These are as often served, matched or bound.
const WEAK: &str = "uri|uris|address|addresses|addr|addrs|host|hosts|hostname|hostnames|host name|server|servers|broker|proxy|fqdn\
    |host port|repo|repository|nameserver|nameservers|issuer|destination|webhook|target|targets|nodes";

const SERVED_NAMES: &str = "bind|listen|listener|advertise|advertised|external url|external urls|external host|external hostname|external address\
    |public|ingress|redirect|callback|status|no proxy|allowed|allow|not|exclude|match|sni|mac|pci|email|mail|billing|from|to|reply|sender\
    |recipient|logo|icon|avatar|image|home|homepage|documentation|docs|doc|runbook|help|support|privacy|terms|website|resource|root|site\
    |frontend|front end|portal|logout|origin|origins|default host|virtual|rewrite|forwarded|source address|source addresses|client|local|peer\
    |ip|ipv4|ipv6|cidr|hardware|gateway address|known|trusted|skip|author|title|link|click|action|footer|thumb|static address|monitor|app url";

const SAYS_ADDRESS: &str = "url|urls|uri|endpoint|endpoints|address|addresses|hostname|host name|fqdn|host";
const SAYS_OTHER: &str = "name of the secret|secret|configmap|whether|if|timeout|interval|key|path|prefix|suffix|port|header|regex|regular expression\
    |pattern|template|label|annotation|type|mode|id|token|certificate|parameter|parameters|email|mac|pci|number|format|scheme|protocol|method\
    |user|username|password|region|field|name of|names of|part of|portion|claim|matching|match|matches|policy|version|cidr|range|ranges|cidrs";
const SAYS_CONNECTS: &str = "connect|connects|connecting|connection|send|sent|sends|sending|reach|reachable|remote|upstream|backend|fetch\
    |fetched|download|query|forward|forwarded|push|pushed|pull|scrape|server|servers|api|database|service|instance|broker|brokers|url|endpoint|https|http";
const SAYS_SERVED: &str = "listen|listens|listening|bind|binds|bound|advertise|advertised|advertises|ingress|exposed|expose|exposes|served|serves\
    |redirect|redirected|redirects|email|e mail|mac address|assigned|assign|allocate|allocated|host header|sni|virtual host|rewrite|matched\
    |displayed|shown|links|link to|externally|publicly|external url|certificate will|incoming|inbound|whitelist|allowlist|cidr|pod s hostname";

pub(super) fn address(field: &Field, place: &Place) -> Option<Basis> {
    if is_something_else(field, place) {
        return None;
    }
    let says_address = field.is_about(SAYS_ADDRESS, SAYS_OTHER);
    let says_url = field.is_about("url|urls|uri|endpoint", SAYS_OTHER) || field.has_example_url();
    if field.name_ends(STRONG) {
        let is_a_name = field.is_about("name of|names of|path|port", SAYS_ADDRESS) && !says_url;
        return (!is_a_name).then_some(Basis::Name);
    }
    if place.surroundings.is_served {
        return None;
    }
    if field.name_ends(WEAK) {
        let is_plain_word =
            field.name_ends("uri|address|addresses|addr|addrs|host|hosts|hostname|host name|server|servers|broker");
        let connects = says_url || (field.says(SAYS_CONNECTS) && (says_address || is_plain_word));
        let is_a_list_of_hosts = field.name_ends("hosts|hostnames|addresses")
            && !field.says("connect|connects|port|endpoints|servers|nodes|brokers");
        let is_described_otherwise = is_a_list_of_hosts
            || field.is_about("name of|names of|whether|number", SAYS_ADDRESS) && !field.name_has("host|hostname");
        if connects && !is_described_otherwise {
            return Some(Basis::Description);
        }
        // With no description, these are more often connected to than not.
        let is_bare = !field.is_described()
            && !field.is_list
            && (field.name_ends("address|addr|uri|server|repo")
                || (field.name_ends("host") && !field.is_named("host")));
        return (is_bare || (is_plain_word && !is_described_otherwise && has_client_beside(field, place)))
            .then_some(Basis::Name);
    }
    let is_something_of_one = field.name_ends(
        "name|names|key|id|type|path|prefix|suffix|mode|port|secret|ref|region|scheme|protocol|method|header|token|format|policy|value|pattern|regex",
    );
    (field.is_about("url|uri", SAYS_OTHER) && field.starts_with_any("url|uri") && !is_something_of_one)
        .then_some(Basis::Description)
}

fn is_something_else(field: &Field, place: &Place) -> bool {
    let is_own_site = place.siblings.iter().any(|other| other.name_has("redirect uris|web origins"));
    let is_in_route =
        place.parent.name_has("ingress|route spec|redirect|match|matcher|link|links|icon|logo|button|buttons|actions|listener|listeners|alt names|sans");
    field.name_has(SERVED_NAMES)
        || field.is_about(
            "regular expression|regex|enables|virtual ip|x 509|subject alternative|server name indication",
            "",
        )
        || (field.is_named("hostname") && place.parent.schema.has("subdomain"))
        || field.is_about(SAYS_SERVED, "connect|send|sent|sends|fetch|download")
        || (is_own_site && !field.name_has("jwks|token"))
        || is_in_route
}

/// Whether its neighbours are what a client needs to connect.
fn has_client_beside(field: &Field, place: &Place) -> bool {
    const OF_A_CLIENT: &str = "user|username|password|credentials|secret|token|auth|authentication|database|db|bucket|scheme|timeout|insecure";
    let others = || place.siblings.iter().filter(|other| other.key != field.key);
    let has_port = others().any(|other| other.is_named("port|ports"));
    let is_served =
        others().any(|other| other.name_has("ingress|annotations|paths|path type|secret name") && !has_port);
    let has_login = others().any(|other| other.name_has(OF_A_CLIENT));
    let is_a_destination =
        place.parent.name_has("server|servers|endpoint|endpoints|upstream|backend|remote|proxy|database|smtp|to");
    !is_served && (has_login || (has_port && !field.is_list) || (is_a_destination && !field.is_list))
}
