:param {job: "job_1", limit: 10};
// The nearest open jobs by the vector index.
MATCH (j:Job {id: $job}) WHERE j.embedding IS NOT NULL
CALL db.index.vector.queryNodes('job_embedding', $limit + 500, j.embedding) YIELD node, score
WHERE node <> j AND node.open AND coalesce(node.closes >= date(), true)
RETURN node.id AS job, node.title AS title, node.location AS location, round(2 * score - 1, 3) AS cosine
ORDER BY score DESC, job LIMIT $limit;
