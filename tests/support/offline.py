"""Steps that the tests of the offline copy share."""


def wait_until_offline(reader):
    reader.page.wait_for_selector("html[data-rollbook-offline=ready]", state="attached")
    return reader.page


def stop(host):
    host.shutdown()
    host.server_close()
