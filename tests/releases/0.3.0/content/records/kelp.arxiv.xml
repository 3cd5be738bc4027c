<feed xmlns='http://www.w3.org/2005/Atom'>
<entry><id>http://arxiv.org/abs/2101.00011v1</id><title>Kelp</title><author><name>Odo Brell</name></author></entry>
</feed>
