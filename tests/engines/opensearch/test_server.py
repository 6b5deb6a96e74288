"""A real server's limits, and faults that a relay on loopback puts between it and clir."""

import base64
import http.client
import http.server
import json
import os
import shutil
import ssl
import subprocess
import threading
import time
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import numpy as np
import pytest

from clir import Index
from clir.engines.opensearch import bulk, cluster, statistics
from clir.engines.opensearch.address import Address
from clir.model import ClirError, Document, Filter, Group, Query, Ranking, Scoring

DOCUMENTS = [Document(f"d{n:02}", f"river w{n} " + "bank " * (n % 3)) for n in range(30)]
REJECTED = {"status": 429, "error": {"type": "rejected_execution_exception", "reason": "full"}}


def call(server, method, path, body=None):
    with closing(http.client.HTTPConnection(server.removeprefix("http://"))) as connection:
        connection.request(method, path, body, {"content-type": "application/json"})
        answer = connection.getresponse()
        return answer.status, json.load(answer)


def generations(server, name):
    return list(call(server, "GET", f"/{name}.*/_alias")[1])


def hits(index, text="river bank"):
    return index.search(text, k=100, proximity=False).ids


class Relay(http.server.BaseHTTPRequestHandler):
    """Passes requests on, except those to an endpoint in `faults`: fault(body, forward)."""

    def relay(self):
        body = self.rfile.read(int(self.headers.get("content-length", 0)))
        self.server.logins.add(self.headers.get("authorization"))

        def forward(body):
            return call(self.server.target, self.command, self.path, body or None)

        fault = self.server.faults.get(self.path.partition("?")[0].rpartition("/")[2])
        status, answer = fault(body, forward) if fault else forward(body)
        with suppress(OSError):
            self.send_response(status)
            self.send_header("content-type", "application/json")
            self.end_headers()
            self.wfile.write(json.dumps(answer).encode())

    do_GET = do_PUT = do_POST = do_DELETE = relay

    def log_message(self, *_):
        pass


@contextmanager
def relay_to(server, tls=None):
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Relay) as relay:
        relay.target, relay.faults, relay.logins = server, {}, set()
        relay.url = f"{'https' if tls else 'http'}://127.0.0.1:{relay.server_port}"
        if tls:
            relay.socket = tls.wrap_socket(relay.socket, server_side=True)
        threading.Thread(target=relay.serve_forever, args=(0.01,)).start()
        try:
            yield relay
        finally:
            relay.shutdown()


@pytest.fixture
def relay(server):
    with relay_to(server) as relay:
        yield relay


@pytest.fixture
def name():
    return f"test-{os.urandom(4).hex()}"


@pytest.fixture(scope="module")
def shared(server):
    """The name of an index that no test changes."""
    name = f"test-{os.urandom(4).hex()}"
    Index.build(f"{server}/{name}", DOCUMENTS, "en")
    return name


@pytest.fixture(scope="module")
def large_url(server):
    url = f"{server}/test-{os.urandom(4).hex()}"
    documents = [
        Document(f"{n:05}", f"river w{n % 1500} {'bank' * (n % 2)} {'tax' * (n % 3 == 0)}")
        for n in range(10_200)
    ]
    Index.build(url, documents, "en")
    return url


@pytest.fixture
def large(large_url):
    return Index.open(large_url).engines[0]


@pytest.fixture(autouse=True)
def pauses(monkeypatch):
    """Back-off is recorded, and not waited for."""
    taken = []
    monkeypatch.setattr(cluster, "time", type("Clock", (), {"sleep": taken.append}))
    return taken


class TestLoading:
    def test_shards_come_from_the_url_and_outlast_a_replacement(self, server, shared, name):
        assert Index.open(f"{server}/{shared}").info()[0]["shards"] == 3
        Index.build(f"{server}/{name}?shards=2", DOCUMENTS, "en")
        index = Index.build(f"{server}/{name}", DOCUMENTS, "en", mode="replace")
        before = hits(index)
        assert index.info()[0]["shards"] == 2
        resharded = Index.open(f"{server}/{name}?shards=1")
        with pytest.raises(ClirError, match="clir compact"):
            resharded.append(DOCUMENTS)
        resharded.compact()
        assert (index.info()[0]["shards"], hits(index)) == (1, before)
        assert len(generations(server, name)) == 1

    def test_rejected_requests_and_items_are_sent_again(self, relay, name, pauses):
        sizes = []

        def busy(body, forward):
            lines = body.splitlines(keepends=True)
            sizes.append(len(lines) // 2)
            if len(sizes) < 3:
                return 429, REJECTED
            status, answer = forward(b"".join(lines[:24]))
            return status, {"items": answer["items"] + [{"index": REJECTED}] * (sizes[-1] - 12)}

        relay.faults["_bulk"] = busy
        assert len(hits(Index.build(f"{relay.url}/{name}", DOCUMENTS, "en"))) == 30
        assert sizes == [32, 32, 32, 20, 8]  # the words and the state are two more records
        assert len(pauses) == 4

    def test_a_failed_load_leaves_the_old_index_and_no_other(self, server, relay, shared, pauses):
        def one_item(result):
            def fault(body, forward):
                status, answer = forward(b"".join(body.splitlines(keepends=True)[2:]))
                return status, {"items": [{"index": result}, *answer["items"]]}

            return fault

        unparsed = {"status": 400, "error": {"type": "mapper_parsing_exception", "reason": "no"}}
        for fault, message in [
            (one_item(unparsed), "mapper_parsing_exception"),
            (one_item({"status": 201}), "holds 4 of the 5 documents"),
            (lambda body, forward: (429, REJECTED), "stayed overloaded"),
        ]:
            relay.faults["_bulk"] = fault
            with pytest.raises(ClirError, match=f"{message}.*old index stays"):
                Index.build(f"{relay.url}/{shared}", DOCUMENTS[:5], "en", mode="replace")
            assert len(Index.open(f"{server}/{shared}")) == 30
            assert len(generations(server, shared)) == 1
        assert pauses[-1] > 10 > 1 > pauses[0]

    def test_an_interrupted_append_is_finished_by_a_second_run(self, relay, name, monkeypatch):
        index, passes = Index.build(f"{relay.url}/{name}", DOCUMENTS[:10], "en"), iter(range(4))
        monkeypatch.setattr(bulk, "REQUEST_BYTES", 1000)
        relay.faults["_bulk"] = lambda body, forward: (
            (500, {}) if next(passes, None) is None else forward(body)
        )
        with pytest.raises(ClirError, match="run the command again"):
            index.append(DOCUMENTS)
        assert len(hits(index)) == 10
        relay.faults.clear()
        index.append(DOCUMENTS)
        assert len(hits(index)) == len(index) == 30
        assert b"w29\n" in index.engines[0].spellings()

    @pytest.mark.parametrize("mode", ["create", "replace"])
    def test_of_two_loads_that_race_the_later_fails(self, server, name, mode):
        url = f"{server}/{name}"
        if mode == "replace":
            Index.build(url, DOCUMENTS[:1], "en")

        def overtaken():
            yield from DOCUMENTS[:5]
            Index.build(url, DOCUMENTS[:7], "en", mode=mode)

        with pytest.raises(ClirError, match="another process"):
            Index.build(url, overtaken(), "en", mode=mode)
        assert len(Index.open(url)) == 7
        assert len(generations(server, name)) == 1

    def test_appends_that_overlap_both_count(self, server, name):
        index = Index.build(f"{server}/{name}", DOCUMENTS[:1], "en")

        def overlapped():
            yield DOCUMENTS[1]
            Index.open(f"{server}/{name}").append([Document("es", "río")], "es")

        index.append(overlapped(), "en")
        assert index.info()[0]["languages"] == {"en": 2, "es": 1}

    def test_compacting_loses_no_append(self, server, relay, name):
        index = Index.build(f"{server}/{name}", DOCUMENTS[:1], "en")
        relay.faults["_refresh"] = lambda body, forward: index.append(DOCUMENTS) and forward(body)
        with pytest.raises(ClirError, match="another process changed the index"):
            Index.open(f"{relay.url}/{name}").compact()
        assert len(index) == 30

    def test_an_index_of_another_application_is_left_alone(self, server, name):
        call(server, "PUT", f"/{name}", json.dumps({"aliases": {f"{name}-alias": {}}}))
        for url in (f"{server}/{name}", f"{server}/{name}-alias"):
            with pytest.raises(ClirError, match="not the name of a clir index"):
                Index.build(url, DOCUMENTS, "en", mode="replace")
        assert call(server, "GET", f"/{name}-alias")[0] == 200

    @pytest.mark.parametrize("expansion", ["false", "0-all", "1-2"])
    def test_an_operators_replicas_are_accepted_and_kept(self, server, name, expansion):
        index = Index.build(f"{server}/{name}?shards=1", DOCUMENTS[:2], "en")
        settings = {"auto_expand_replicas": expansion, "number_of_replicas": 0}
        call(server, "PUT", f"/{name}/_settings", json.dumps(settings))
        assert index.append(DOCUMENTS[:3]).unchanged == 2
        if expansion != "1-2":  # for which one node would be waited for in vain
            index.compact()
            (found,) = call(server, "GET", f"/{name}/_settings")[1].values()
            assert found["settings"]["index"].get("auto_expand_replicas", "false") == expansion

    @pytest.mark.parametrize("blocked", [False, True])
    def test_format_1_is_upgraded_or_else_searched_in_memory(self, server, name, blocked):
        stored = Path(__file__).parents[2] / "stored/opensearch-1.jsonl"
        definition, records = stored.read_bytes().split(b"\n", 1)
        generation = f"{name}.clir-{'0' * 16}"
        call(server, "PUT", f"/{generation}", definition)
        call(server, "PUT", f"/{generation}/_alias/{name}")
        call(server, "POST", f"/{name}/_bulk?refresh=true", records)
        call(server, "PUT", f"/{name}/_settings", json.dumps({"blocks.write": blocked}))
        index = Index.open(f"{server}/{name}")
        found = index.search("huelga", "es")[0].document
        assert (found.id, found.title, str(found.date)) == ("a.txt", "Rail", "1994-06-01")
        assert (hits(index, "international"), found.source) == (["b.txt"], "news/a.txt")
        assert (generations(server, name) == [generation]) == blocked

    def test_a_later_format_is_refused(self, relay, shared):
        def later(body, forward):
            status, answer = forward(body)
            next(iter(answer.values()))["mappings"]["_meta"]["clir"]["version"] += 1
            return status, answer

        relay.faults[shared] = later
        with pytest.raises(ClirError, match="Upgrade clir"):
            Index.open(f"{relay.url}/{shared}")


class TestLimits:
    def test_results_and_ids_go_past_the_result_window(self, large):
        everything = [f"{n:05}" for n in range(10_200)]
        assert list(large.ids()) == everything
        (ranking,) = large.search(["river bank"], 10_150, Scoring(b=0))
        assert ranking.ids == [*everything[::-2], *everything[-2::-2]][:10_150]

    def test_more_words_than_clauses(self, large):
        groups = tuple(Group({f"w{n}": 1.0}, 1 + n) for n in range(1100))
        chosen = frozenset(["00007", "01099", "01100"])
        queries = [Query(some, Filter(ids=chosen)) for some in (groups, (groups[7], groups[-1]))]
        many, few = large.search(queries, 5, Scoring())
        assert many.ids == few.ids == ["01099", "00007"]
        assert many.scores == pytest.approx(few.scores)

    def test_more_ids_than_one_terms_query_takes(self, large):
        query = Query(
            (Group({"tax": 1.0}),), Filter(ids=frozenset(f"{n:05}" for n in range(70_000)))
        )
        assert len(large.search([query], 10_000, Scoring())[0].ids) == 3400

    def test_too_many_phrases_are_refused(self, large):
        query = Query(tuple(Group({f"river w{n}": 1.0}) for n in range(1100)))
        with pytest.raises(ClirError, match="--top-k"):
            large.search([query], 5, Scoring())

    def test_in_a_huge_index_each_word_is_counted_alone(self, large, monkeypatch):
        monkeypatch.setattr(statistics, "SHARING", 1)
        asked = ["river", "w1499", "w1499 bank", "w1498 bank", "zebra"]
        assert large.frequencies(asked).tolist() == [10_200, 6, 6, 0, 0]

    def test_pairs_in_a_list_longer_than_an_adjacency_matrix(self, large):
        counts = large.cooccurrences([["bank", *(f"w{n}" for n in range(120))]])
        assert counts[:121].tolist() == [5100, *[0, 7] * 60]

    def test_pairs_of_common_words_are_estimated_from_a_sample(self, large, monkeypatch):
        monkeypatch.setattr(statistics, "POSTINGS", 3000)
        counts = large.cooccurrences([["bank", "tax", "w3"]]).reshape(3, 3)
        assert counts.diagonal().tolist() == [5100, 3400, 7]
        assert counts[2].tolist() == [7, 7, 7]  # a rare word's stay exact
        assert counts[0, 1] % 4 == 0
        assert 0 < abs(counts[0, 1] - 1700) < 200

    def test_feedback_estimates_only_the_frequencies_of_common_words(self, large, monkeypatch):
        monkeypatch.setattr(statistics, "SAMPLED_PASSAGES", 3000)
        terms = large.term_counts([Ranking(["00003"], np.ones(1, np.float32))])
        words = terms.spellings(np.arange(len(terms.terms)))
        found = dict(zip(words, terms.frequencies.tolist(), strict=True))
        assert (found["w3"], found["bank"] % 4) == (7, 0)
        assert 0 < abs(found["bank"] - 5100) < 400

    def test_new_queries_compile_no_new_scripts(self, server, large):
        def compilations():
            (node,) = call(server, "GET", "/_nodes/stats/script")[1]["nodes"].values()
            return node["script"]["compilations"]

        large.search(["tax"], 1, Scoring())
        before = compilations()
        large.search([f"w{n} w{n + 1}" for n in range(100)], 1, Scoring(k1=1.3))
        assert compilations() == before


class TestSearchFaults:
    @pytest.mark.parametrize(
        ("damage", "message"),
        [
            ({"timed_out": True}, "timed out"),
            ({"_shards": {"total": 3, "successful": 2, "failed": 1}}, "2 of 3 shards"),
            ({"_shards": {"total": 3, "successful": 2, "failed": 0}}, "2 of 3 shards"),
            ({"status": 500, "error": {"type": "broken", "reason": "disk"}}, "broken: disk"),
        ],
    )
    def test_a_partial_answer_is_an_error(self, relay, shared, damage, message):
        def partial(body, forward):
            status, answer = forward(body)
            answer["responses"][-1] |= damage
            return status, answer

        index = Index.open(f"{relay.url}/{shared}")
        hits(index)
        relay.faults["_msearch"] = partial
        with pytest.raises(ClirError, match=message):
            hits(index)

    def test_a_cluster_that_forbids_scripts_is_named(self, server, shared):
        def allow(value):
            setting = {"transient": {"search.allow_expensive_queries": value}}
            call(server, "PUT", "/_cluster/settings", json.dumps(setting))

        allow(False)
        try:
            with pytest.raises(ClirError, match=r"must set search\.allow_expensive_queries"):
                hits(Index.open(f"{server}/{shared}"))
        finally:
            allow(None)

    def test_a_batch_is_one_request_and_rejected_searches_are_repeated(self, relay, shared):
        def busy(body, forward):
            status, answer = forward(body)
            sizes.append(len(answer["responses"]))
            answer["responses"][:1] = [REJECTED] if len(sizes) == 1 else answer["responses"][:1]
            return status, answer

        (engine,), sizes = Index.open(f"{relay.url}/{shared}").engines, []
        texts = [f"w{n}" for n in range(30)]
        engine.frequencies(texts)
        relay.faults["_msearch"] = busy
        assert [r.ids for r in engine.search(texts, 5, Scoring())] == [[d.id] for d in DOCUMENTS]
        assert sizes == [30, 1]

    def test_a_silent_server_times_out(self, relay, shared):
        relay.faults[shared] = lambda body, forward: time.sleep(1.5) or (200, {})
        with pytest.raises(ClirError, match="no answer in 1 s"):
            Index.open(f"{relay.url}/{shared}?timeout=1")

    @pytest.mark.parametrize("answer", [[], "a page"])
    def test_another_kind_of_server(self, relay, shared, answer):
        relay.faults["_msearch"] = lambda body, forward: (200, answer)
        with pytest.raises(ClirError, match="does not answer as OpenSearch does"):
            Index.open(f"{relay.url}/{shared}")


class TestSecurity:
    @pytest.fixture
    def login(self, monkeypatch):
        monkeypatch.setenv("OPENSEARCH_USERNAME", "ann")
        monkeypatch.setenv("OPENSEARCH_PASSWORD", "s3cret ñ€")
        return base64.b64encode("ann:s3cret ñ€".encode()).decode()

    def test_tls_is_verified_before_a_login_is_sent(
        self, server, shared, login, tmp_path, monkeypatch
    ):
        if not shutil.which("openssl"):
            pytest.skip("needs openssl")
        command = (
            "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test "
            "-addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out certificate.pem"
        )
        subprocess.run(command.split(), cwd=tmp_path, check=True, capture_output=True)
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        tls.load_cert_chain(tmp_path / "certificate.pem", tmp_path / "key.pem")
        with relay_to(server, tls) as relay:
            with pytest.raises(ClirError, match="no trusted TLS connection"):
                Index.open(f"{relay.url}/{shared}")
            monkeypatch.setenv("OPENSEARCH_CA_CERTS", str(tmp_path / "certificate.pem"))
            with pytest.raises(ClirError, match="for this host"):
                Index.open(f"https://localhost:{relay.server_port}/{shared}")
            assert not relay.logins
            assert len(Index.open(f"{relay.url}/{shared}")) == 30
            assert relay.logins == {f"Basic {login}"}

    def test_a_named_authority_need_not_meet_strict_rules(
        self, server, shared, tmp_path, monkeypatch
    ):
        if not shutil.which("openssl"):
            pytest.skip("needs openssl")
        key = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes"
        for command in (
            f"{key} -subj /CN=old -keyout ca.key -out ca.pem",  # with no keyUsage
            f"{key} -subj /CN=node -CA ca.pem -CAkey ca.key -keyout key.pem -out node.pem "
            "-addext subjectAltName=IP:127.0.0.1",
        ):
            subprocess.run(command.split(), cwd=tmp_path, check=True, capture_output=True)
        tls, usual = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), ssl.create_default_context
        tls.load_cert_chain(tmp_path / "node.pem", tmp_path / "key.pem")

        def as_in_python_3_13(**options):
            context = usual(**options)
            context.verify_flags |= ssl.VERIFY_X509_STRICT
            return context

        monkeypatch.setattr(ssl, "create_default_context", as_in_python_3_13)
        monkeypatch.setenv("OPENSEARCH_CA_CERTS", str(tmp_path / "ca.pem"))
        with relay_to(server, tls) as relay:
            assert len(Index.open(f"{relay.url}/{shared}")) == 30

    def test_a_refused_login_is_not_shown(self, cli, relay, shared, login, caplog):
        error = {"type": "security_exception", "reason": "no permissions for User [name=ann]"}
        relay.faults[shared] = lambda body, forward: (403, {"error": error})
        caplog.set_level("DEBUG", "clir")
        outcome = cli("search", f"{relay.url}/{shared}", "river")
        assert outcome.status == 1
        assert "OPENSEARCH_PASSWORD" in outcome.err
        assert not [s for s in ("s3cret", "=ann", login) if s in str(outcome) + caplog.text]

    def test_a_password_never_travels_unencrypted(self, login):
        with pytest.raises(
            ClirError, match="Use https"
        ):  # building the settings connects to nothing
            cluster._security(Address.parse("http://127.0.0.1/news?node=search.example"))
