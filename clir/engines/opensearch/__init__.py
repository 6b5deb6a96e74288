"""An index on an OpenSearch cluster, analysed by clir and scored on the server."""
