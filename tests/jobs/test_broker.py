import gc

from kombu.transport.sqlalchemy import Channel

from jobs import broker


def test_the_embedded_broker_keeps_neither_connections_nor_delivered_messages(settings, tmp_path):
    file = tmp_path / "broker.sqlite3"
    settings.CELERY_BROKER_URL = f"sqla+sqlite:///{file}"
    gc.disable()
    try:
        broker.check()
        broker.send("run_job", 1, 2)
        engine, _ = Channel._engines[f"sqlite:///{file}"]
        assert engine.pool.checkedout() == 0
    finally:
        gc.enable()
    with engine.begin() as database:
        database.exec_driver_sql("UPDATE kombu_message SET visible = 0 WHERE id = 1")
    broker.forget_delivered()
    with engine.begin() as database:
        assert database.exec_driver_sql("SELECT id FROM kombu_message").all() == [(2,)]
