:param {user: "user_99", limit: 10};
// The nearest people by the vector index.
MATCH (u:User {id: $user}) WHERE u.embedding IS NOT NULL
CALL db.index.vector.queryNodes('user_embedding', $limit + 50, u.embedding) YIELD node, score
WHERE node <> u
RETURN node.id AS user, node.location AS location, round(2 * score - 1, 3) AS cosine
ORDER BY score DESC, user LIMIT $limit;
